import type { CircuitResults } from '@shared/results'
import type { RunMethods } from '../model/model'
import { patch } from './patch'
import { recover } from './recover'

export const circuitRuns: RunMethods<keyof CircuitResults> = { patch, recover }
