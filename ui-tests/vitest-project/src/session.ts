export const user = (): string => 'real';
