export const PLANETS = [
  { name: 'Mercury', moons: 0, diameterKm: 4879 },
  { name: 'Earth', moons: 1, diameterKm: 12756 },
  { name: 'Mars', moons: 2, diameterKm: 6792 },
];

export type Planet = (typeof PLANETS)[number];

/** Answers after 100 ms, as a server might. */
export function loadPlanet(name: string | undefined): Promise<Planet | undefined> {
  return new Promise((resolve) =>
    setTimeout(
      resolve,
      100,
      PLANETS.find((planet) => planet.name === name),
    ),
  );
}
