/** What each Random-J family keeps of the fitted map. Every use states it. */
export const randomFamilies = {
  spectrum: 'every singular value',
  gaussian: 'the Frobenius norm',
  permutation: 'the singular values and the sizes of the entries',
  sign: 'the size of each entry, in place',
  'keep-identity': 'the identity part, and the singular values of the rest',
  'other-layer': 'everything but the layer',
} as const
export type RandomFamily = keyof typeof randomFamilies

/** On GPT-2 a fit's sampling error is about 17% at 10 sequences and 5% at 100. Below this count it is preliminary. */
export const settledSequences = 20

/**
 * How a layer's J differs between two halves of a fit's sequences, over every way of halving them.
 * The fit's own sampling error is about half of `relativeDifference`.
 */
export interface HalvesAgreement {
  layer: number
  cosine: number
  relativeDifference: number
}

/** The part of a Jacobian fit that takes sequences `index`, `index + count`, …, counted from 1. */
export interface Shard {
  index: number
  count: number
  /** The sequences that all the shards share out. */
  whole: { sequences: number; hash: string }
}

/** The mean KL(model ‖ lens) on the held-out positions after so many steps, in nats, for each layer. */
export interface CurvePoint {
  step: number
  kl: number[]
}

/** How a tuned lens was trained. Nothing is chosen by the held-out figures, so they are unbiased. */
export interface Training {
  epochs: number
  learningRate: number
  seed: number
  /** These sequences are among the fit's `sequences`, and no step saw them. */
  heldOut: { sequences: number; positions: number }
  /** From step 0, which is the logit lens, to the finished lens. */
  curve: CurvePoint[]
  /** The two ends of the curve. */
  layers: { layer: number; logitKl: number; tunedKl: number }[]
}

export interface TransportFit {
  /** `hash` covers the texts that were taken: the first `sequences + skipped`, or a shard's share of them. */
  corpus: { name: string; hash: string }
  /** Sequences used, and those too short to use. */
  sequences: number
  skipped: number
  tokens: number
  skipFirst: number
  bos: boolean
  /** Null for a tuned lens, and with one sequence. */
  halves: HalvesAgreement[] | null
  shard?: Shard
  /** A tuned lens has this. */
  training?: Training
}

/** What another tool's file said of itself. None of it is verified. */
export interface TransportOrigin {
  format: 'jacobian-lens' | 'tuned-lens'
  /** The file's or folder's name, or its `hf://` address. */
  name: string
  sequences: number | null
  /** The name of its model, and that model's number of blocks. */
  model: string | null
  blocks: number | null
}

export interface TransportInfo {
  kind: 'jacobian' | 'tuned'
  /** SHA-256 of the file. */
  hash: string
  layers: number[]
  /** Null, like `fit`, for an import or a file without metadata, which is unverified. */
  model: { source: string; fingerprint: string } | null
  fit: TransportFit | null
  /** An import has this. */
  origin?: TransportOrigin
  preliminary: boolean
}

/** Figures of a layer's map M, which is J, or I + A for a tuned lens. */
export interface LayerMeasures {
  layer: number
  /** ‖M − I‖_F / √d */
  identityDistance: number
  /** ‖M‖_F / √d, which is 1 for the identity. */
  norm: number
  /** tr(M) / d: the multiple of the identity that M holds. */
  identityPart: number
}

/** Two transports at a layer that both have. A figure over zero is null. */
export interface LayerSimilarity {
  layer: number
  /** Of the two maps as vectors. */
  cosine: number | null
  /** The same with each map's identity part taken out, since any two maps near the identity look alike. */
  cosineWithoutIdentity: number | null
  /** ‖M − M′‖_F over ‖(M + M′) / 2‖_F */
  relativeDifference: number | null
}

/** A transport on the hub: `hf://owner/repository[@revision]/path`, or `hf://spaces/owner/…` in a Space. */
export const hubPrefix = 'hf://'

export const exportTypes = ['float32', 'float16'] as const
export type ExportType = (typeof exportTypes)[number]
