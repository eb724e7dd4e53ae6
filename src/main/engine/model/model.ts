import type { ModelInfo } from '@shared/models'
import type { Progress } from '@shared/progress'
import type { RequestOf, RunKind } from '@shared/requests'
import type { Results } from '@shared/results'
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

/** What carries out each of these kinds of run. */
export type RunMethods<Kinds extends RunKind> = {
  [Kind in Kinds]: (context: Context, request: RequestOf<Kind>) => Promise<Results[Kind]>
}
