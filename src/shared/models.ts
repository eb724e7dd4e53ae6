export interface Token {
  id: number
  /** The token's own text, with its leading space. Bytes that are not a whole character are written `<0xE2>`. */
  text: string
}

/** A model's identity and sizes. */
export interface ModelInfo {
  /** How to ask for it: a hub id, `id@revision`, or an absolute folder. */
  source: string
  /** The hub commit, or null for a folder. */
  commit: string | null
  /** SHA-256 over the weights and the settings that change the arithmetic. Copies of a model share it. */
  fingerprint: string
  family: string
  layers: number
  heads: number
  width: number
  vocabulary: number
  context: number
  parameters: number
  bos: Token | null
}

/** A model in the Hugging Face cache or in one of the user's folders. */
export interface LibraryModel {
  source: string
  location: 'cache' | 'folder'
  folder: string
  family: string | null
  diskBytes: number
  /** The memory that it needs, with its weights widened to float32. */
  memoryBytes: number | null
  fits: boolean | null
  /** Why it cannot be opened, with the remedy. */
  problem: string | null
}
