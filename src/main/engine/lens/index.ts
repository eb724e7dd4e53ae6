import type { LensResults } from '@shared/results'
import type { RunMethods } from '../model/model'
import { compare } from './compare'
import { lens } from './lens'

export const lensRuns: RunMethods<keyof LensResults> = { lens, compare }
