export interface Item {
  name: string;
  count: number;
}

export async function loadStock(): Promise<Item[]> {
  return (await fetch('/stock')).json();
}
