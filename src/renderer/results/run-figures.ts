import type { Run } from '@shared/runs'
import { displayOf } from './kinds'

/** A run's figures, whatever its kind. */
export const RunFigures = ({ run }: { run: Run }) => displayOf(run.kind)?.figures(run)
RunFigures.props = ['run']
