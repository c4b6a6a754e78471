import { z } from 'zod';
import { parseTime } from './time.ts';

// Numbers, places and dates as a person types them.

export const within = (least: number, most: number) => {
  const message = `it must be from ${least} to ${most}`;
  return z.number('it must be a number').min(least, message).max(most, message);
};

export const whole = (least: number, most: number) =>
  within(least, most).int('it must be a whole number');

export const place = z.tuple(
  [
    z.number().min(-360, 'the longitude is below -360').max(360, 'the longitude is above 360'),
    z
      .number()
      .refine(
        (latitude) => Math.abs(latitude) <= 90,
        'give the longitude first, and then a latitude from -90 to 90',
      ),
  ],
  'give a longitude and a latitude, like [-100, 55]',
);

export const polygon = (mostCorners: number) =>
  z
    .array(place, 'give a list of corners, each a longitude and a latitude')
    .min(3, 'it needs three corners or more')
    .max(mostCorners, `it may have ${mostCorners} corners at most`);

const DATE = 'write the year first, like 1980-09-01 or 1980-09-01 18:00';
export const date = z.string(DATE).refine((text) => !Number.isNaN(parseTime(text)), DATE);
