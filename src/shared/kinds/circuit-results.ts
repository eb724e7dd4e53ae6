// A ratio whose denominator is zero is null.
import type { Ablation, Circuit, DiscoveryMethod, Metric } from '../circuits'
import type { Interval } from './common'
import type { TaskFindings } from './patching-results'

export type Reading = 'misses the main path' | 'partial' | 'most of the margin' | 'reproduces it' | 'overshoots'

/** A ratio of two means. It is unstable where the denominator's interval spans zero. */
export interface Share {
  value: number | null
  interval: Interval | null
  unstable: boolean
}

export interface Recovery {
  /** The distinct heads and MLPs, or the edges. */
  size: number
  logitDiff: number
  recovery: number | null
  interval: Interval | null
  unstable: boolean
  gap: number | null
  normalizedRecovery: number | null
  reading: Reading | null
}

export interface ScoredCircuit extends Recovery {
  name: string
  role: 'listed' | 'empty' | 'random'
  /** For a random circuit, the listed one whose size and labels it has. */
  matches?: string
  /** For an edge circuit, the heads and MLPs that its edges join. */
  nodes: string[]
  edges?: string[]
  keepMlps: boolean
  /** It was found on some of these prompts. */
  inSample: boolean
  patchedRecovery: number | null
  centredRecovery: number | null
  centredAnswerRecovery: number | null
  biasFreeRecovery: number | null
  kl: number
  topAgreement: number
  probDiff: number
  /** In the order of the result's `templates`. */
  byTemplate: { logitDiff: number; recovery: number | null }[]
  /** Its logit difference, in the order of the result's `prompts`. */
  byPrompt: number[]
}

export interface ScoredPrompt {
  row: number
  template: string
  text: string
  fullLogitDiff: number
}

/** Two rows of one leaderboard. */
export interface CircuitDifference {
  first: string
  second: string
  /** The first's R less the second's, with a paired interval. */
  difference: Share
  /** Heads and MLPs, whatever their labels. */
  sharedNodes: string[]
  onlyFirst: string[]
  onlySecond: string[]
  /** Null unless both are edge circuits. */
  sharedEdges: string[] | null
  sentence: string
}

export interface RecoverResult extends TaskFindings {
  ablation: Ablation
  fullLogitDiff: number
  fullProbDiff: number
  /** In leaderboard order. */
  circuits: ScoredCircuit[]
  /** The best listed circuit against each other listed one. */
  differences: CircuitDifference[]
  templates: { name: string; count: number; fullLogitDiff: number }[]
  prompts: ScoredPrompt[]
}

export interface PreviewResult extends TaskFindings, Recovery {
  ablation: Ablation
  fullLogitDiff: number
}

export interface AblateResult extends TaskFindings {
  name: string
  ablation: Ablation
  fullLogitDiff: number
  /** The circuit's R, with all its nodes. */
  recovery: Share
  /** The whole model with only the circuit ablated. `lost` is the share of the full logit difference that goes. */
  knockout: { logitDiff: number; lost: Share }
  /** Costliest first. `cost` is the R that the circuit loses without this node, or without this node's edges. */
  removals: { node: string; recovery: number | null; cost: Share }[]
}

export interface CurvePoint {
  /** Nodes or edges, and their share of all that the model has. */
  size: number
  fraction: number
  /** The chosen metric, and its normalised recovery: 0 is the empty circuit, and 1 the whole model. */
  metric: number
  normalized: Share
  /** R, which always goes by the logit difference. */
  recovery: number | null
}

export interface EdgeAreas {
  /** The area under the curve by signed score. Higher is better. */
  cpr: number | null
  /** The area between 1 and the curve by absolute score. Lower is better. */
  cmd: number | null
}

/** `promptCount`, `task` and all the figures are of the scoring prompts. */
export interface DiscoverResult extends TaskFindings {
  method: DiscoveryMethod
  metric: Metric
  ablation: Ablation
  unit: 'nodes' | 'edges'
  /** How many the model has. */
  total: number
  /** The prompts that it was found on. */
  findCount: number
  inSample: boolean
  /** Ready to save. */
  circuit: Circuit
  /** Its row of a leaderboard on the scoring prompts. */
  scored: ScoredCircuit
  fullLogitDiff: number
  fullMetric: number
  emptyMetric: number
  /** The best so many, by absolute score. The circuit's own size is among them. */
  curve: CurvePoint[]
  /** The mean over random orders, at the same sizes. */
  randomCurve: CurvePoint[]
  /** For edges: each one's score, destination by destination and source by source. Positive is helpful. */
  edgeScores: number[] | null
  /** For edges, the best by signed score. */
  signedCurve: CurvePoint[] | null
  cpr: number | null
  cmd: number | null
  random: EdgeAreas
}
