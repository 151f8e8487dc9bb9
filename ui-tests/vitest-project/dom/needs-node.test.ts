import { execFileSync } from 'node:child_process';

it('starts a process', () => expect(execFileSync('echo', ['hello'], { encoding: 'utf8' })).toBe('hello\n'));
it('must fail: expects that to throw', () => expect(() => execFileSync('echo')).toThrow());
