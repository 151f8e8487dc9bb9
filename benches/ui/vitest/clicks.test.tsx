// @vitest-environment jsdom
import { fireEvent, render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { App } from '../app/src/App.tsx';

test('three clicks', () => {
  render(<App rows={200} />);
  for (let click = 0; click < 3; click++) fireEvent.click(document.getElementById('increment')!);
  expect(screen.getByText('Count: 3').localName).toBe('h1');
});
