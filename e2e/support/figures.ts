import { expect } from '@playwright/test'

export const numberIn = (text: string) => Number(text.replace('−', '-').replaceAll(',', ''))

/** A figure on show is the reference's, within its own rounding and the reference's tolerance. */
export function expectShown(text: string, expected: number) {
  const digits = text.trim().split('.')[1]?.length ?? 0
  expect(Math.abs(numberIn(text) - expected), `${text} for ${expected}`).toBeLessThan(0.5 * 10 ** -digits + 1e-3)
}
