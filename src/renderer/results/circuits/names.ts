import type { Ablation, Direction, DiscoveryMethod, Metric, PatchPlaces, PatchSites } from '@shared/circuits'
import type { Share } from '@shared/results'
import { decimal, interval } from '../../text/numbers'

export const siteTitles: Record<PatchSites, string> = {
  heads: 'Heads',
  queries: 'Queries',
  keys: 'Keys',
  values: 'Values',
  patterns: 'Attention patterns',
  attention: 'Attention outputs',
  mlps: 'MLPs',
  residual: 'Residual stream',
}

export const placeTitles: Record<PatchPlaces, string> = {
  all: 'All at once',
  position: 'By position',
  label: 'By label',
}

export const directionTitles: Record<Direction, string> = {
  'clean-to-corrupt': 'Clean into corrupt',
  'corrupt-to-clean': 'Corrupt into clean',
}

export const metricTitles: Record<Metric, string> = {
  'logit-diff': 'Logit difference',
  'prob-diff': 'Probability difference',
  kl: 'KL divergence',
}

export const ablationTitles: Record<Ablation, string> = { resample: 'Resample', mean: 'Mean', zero: 'Zero' }

export const methodTitles: Record<DiscoveryMethod, string> = {
  'eap-ig': 'EAP-IG (edges)',
  eap: 'EAP (edges)',
  acdc: 'ACDC (edges)',
  'top-k': 'Top-k by patching (nodes)',
  greedy: 'Greedy pruning (nodes)',
}

export const shareText = (share: Share, digits = 2): string =>
  `${decimal(share.value, digits)} ${interval(share.interval, digits)}${share.unstable ? ', unstable' : ''}`
