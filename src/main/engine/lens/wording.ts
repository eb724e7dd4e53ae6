import type { Estimate } from '@shared/results'

export function signed(value: number): string {
  const digits = Math.abs(value).toFixed(2)
  return `${value < 0 && digits !== '0.00' ? '−' : '+'}${digits}`
}

export const withInterval = ({ value, low, high }: Estimate, unit: string): string =>
  `${signed(value)} ${unit}${low === null || high === null ? '' : `, 95% interval ${signed(low)} to ${signed(high)}`}`
