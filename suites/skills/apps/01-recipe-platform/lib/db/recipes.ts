export interface Recipe {
  dish: string;
  ingredients: string[];
}

export const recipes: Recipe[] = [
  { dish: 'Lentil soup', ingredients: ['lentils', 'onion', 'cumin'] },
  { dish: 'Flatbread', ingredients: ['flour', 'yoghurt', 'salt'] },
];
