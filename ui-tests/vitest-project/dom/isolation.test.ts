import { withTax } from '@/cart';
import { leak } from './leaks';

it('sees nothing of other files', () => expect(leak()).toEqual([1]));
it('sees no mock of theirs', () => expect(withTax(10)).toBe(12));
