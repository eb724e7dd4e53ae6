import type { Component } from 'vue'
import type { ProjectState } from '@shared/project'
import type { RunKind } from '@shared/requests'

export interface View {
  component: Component
  /** The figure beside its name in the sidebar. */
  count?(project: ProjectState): number
}

export const runsOf = (kind: RunKind) => (project: ProjectState) =>
  project.runs.filter((run) => run.kind === kind).length
