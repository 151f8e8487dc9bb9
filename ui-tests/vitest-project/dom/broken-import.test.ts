import './missing';

it('never runs', () => expect.unreachable());
