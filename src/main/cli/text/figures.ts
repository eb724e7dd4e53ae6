import type { RunKind } from '@shared/requests'
import type { ResultOf } from '@shared/results'

export interface View {
  /** Whether a lens shows every position. */
  grid?: boolean
}

/** For each kind of run, its figures as blocks of text. */
export type Figures<Kinds extends RunKind = RunKind> = {
  [Kind in Kinds]: (result: ResultOf<Kind>, view: View) => string[]
}
