import type { Ablation, Metric, PatchSites } from '@shared/circuits'

export const siteTitles: Record<PatchSites, string> = { heads: 'Heads', mlps: 'MLPs', residual: 'Residual' }

export const metricTitles: Record<Metric, string> = {
  'logit-diff': 'Logit difference',
  'prob-diff': 'Probability difference',
  kl: 'KL divergence',
}

export const ablationTitles: Record<Ablation, string> = { resample: 'Resample', mean: 'Mean', zero: 'Zero' }
