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

export interface JacobianFit {
  corpus: { name: string; hash: string }
  /** Sequences used, and those too short to use. */
  sequences: number
  skipped: number
  tokens: number
  skipFirst: number
  bos: boolean
  /** For each layer, how the fits on alternate sequences differ. Null with one sequence. */
  halves: { layer: number; cosine: number; relativeDifference: number }[] | null
}

export interface TransportInfo {
  kind: 'jacobian' | 'tuned'
  /** SHA-256 of the file. */
  hash: string
  layers: number[]
  /** Null, like `fit`, for a file without metadata, which is unverified. */
  model: { source: string; fingerprint: string } | null
  fit: JacobianFit | null
  preliminary: boolean
}
