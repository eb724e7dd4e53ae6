import type { ModelInfo } from '@shared/models'
import type { Progress } from '@shared/progress'
import type { Tokenizer } from '../../prompts/tokenizer'
import type { Runner } from '../tensor/runner'
import type { Architecture } from './architecture'
import type { Weights } from './weights'

export interface Model {
  info: ModelInfo
  architecture: Architecture
  tokenizer: Tokenizer
  weights: Weights
}

/** What one job works with. */
export interface Context {
  model: Model
  runner: Runner
  report(progress: Progress): void
}
