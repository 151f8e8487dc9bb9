export const hostname = (): string => 'mocked-host';
