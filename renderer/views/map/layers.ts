export const LAYERS = {
  birds: 'Birds',
  wind: 'Wind streaks',
  speed: 'Wind speed',
  rain: 'Rain',
  isobars: 'Isobars',
  night: 'Night',
};
export type Layers = Record<keyof typeof LAYERS, boolean>;
