export const track = (): string => 'sent';
