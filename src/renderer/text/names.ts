import type { Ablation, Metric, PatchSites } from '@shared/circuits'
import type { DeviceChoice } from '@shared/devices'
import type { LaneKind, Verdict } from '@shared/results'

const laneKinds: Record<LaneKind, string> = {
  logit: 'Logit',
  jacobian: 'Jacobian',
  tuned: 'Tuned',
  'random-j': 'Random-J',
}

/** A second lane of one kind has a name of its own, which it keeps. */
export const laneTitle = ({ name, kind }: { name: string; kind: LaneKind }) => name.replace(kind, laneKinds[kind])

export const deviceTitles: Record<DeviceChoice, string> = {
  auto: 'Automatic',
  cpu: 'CPU',
  webgpu: 'WebGPU',
  cuda: 'CUDA',
  directml: 'DirectML',
  coreml: 'CoreML',
}

export const verdictTitles: Record<Verdict, string> = {
  adds: 'Adds',
  comparable: 'Comparable',
  worse: 'Worse',
  'not-shown': 'Not shown',
}

export const siteTitles: Record<PatchSites, string> = { heads: 'Heads', mlps: 'MLPs', residual: 'Residual' }

export const metricTitles: Record<Metric, string> = {
  'logit-diff': 'Logit difference',
  'prob-diff': 'Probability difference',
  kl: 'KL divergence',
}

export const ablationTitles: Record<Ablation, string> = { resample: 'Resample', mean: 'Mean', zero: 'Zero' }

/** A hub id as it is, and a folder by its last two names, since the last is often just `model`. */
export const shortName = (source: string) => source.split(/[\\/]/).slice(-2).join('/')
