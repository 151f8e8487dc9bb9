// The page is the same as the Radix app's, so the same script applies.
export { default } from '../../radix/tests/tabs.test.ts';
