import type { LensResults } from '@shared/results'
import type { RunMethods } from '../model/model'
import { compare } from './compare/compare'
import { lens } from './grid/lens'

export const lensRuns: RunMethods<keyof LensResults> = { lens, compare }
