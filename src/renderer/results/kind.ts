import type { VNode } from 'vue'
import type { RunKind } from '@shared/requests'
import type { Run } from '@shared/runs'
import type { ViewName } from '@shared/views'
import type { Setting } from '../text/settings'

/** How the window and the report show one kind of run. */
export interface KindDisplay<Kind extends RunKind = RunKind> {
  /** Where a run of this kind opens. */
  view: ViewName
  /** A word or two that leads its sentence. */
  verdict?(run: Run<Kind>): string
  /** Beside those that every run has. */
  settings(run: Run<Kind>): Setting[]
  /** What the report prints. */
  figures(run: Run<Kind>): VNode
}

export type KindDisplays = { [Kind in RunKind]?: KindDisplay<Kind> }
