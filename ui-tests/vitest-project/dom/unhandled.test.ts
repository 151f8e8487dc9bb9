import { leak } from './leaks';

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 20));

it('sees nothing of other files', () => expect(leak()).toEqual([1]));

it('passes, though errors escape from it', async () => {
  void Promise.reject(new Error('from a promise'));
  setTimeout(() => {
    throw new Error('from a timer');
  });
  document.body.onclick = () => {
    throw new Error('from a listener');
  };
  document.body.click();
  await pause();
  expect(document.body.onclick).toBeTypeOf('function');
});

it("may listen for a listener's error itself", () => {
  const heard = vi.fn((event: Event) => event.preventDefault());
  window.addEventListener('error', heard);
  document.body.click();
  expect(heard).toHaveBeenCalledOnce();
});
