/** Made-up orders, the same in every run. */

export const STATES = ['Received', 'Picking', 'Packed', 'Shipped', 'Held'] as const;
export const SERVICES = ['Standard', 'Express', 'Freight'] as const;
export const SITES = ['North', 'East', 'South', 'West'] as const;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const GOODS = ['steel brackets', 'oak shelves', 'copper fittings', 'glass jars', 'cable drums', 'paint tins', 'hinges'];

export interface Order {
  id: string;
  contents: string;
  state: string;
  service: string;
  site: string;
  value: number;
}

export const ORDERS: Order[] = Array.from({ length: 100 }, (_, index) => ({
  id: `D-${4100 + index}`,
  contents: `${((index * 37) % 90) + 10} cartons of ${GOODS[index % GOODS.length]}, to be delivered with a pallet of ${GOODS[(index * 3 + 1) % GOODS.length]}`,
  state: STATES[(index * 7) % STATES.length],
  service: SERVICES[index % SERVICES.length],
  site: SITES[(index * 3) % SITES.length],
  value: ((index * 7919) % 5000) + 120,
}));

export const VOLUME = MONTHS.map((month, index) => ({ month, parcels: 1800 + ((index * 1370) % 3900) }));

export const money = (value: number): string => `$${value.toLocaleString('en-US')}`;
