export const user = (): string => 'from __mocks__';
