import type { DeviceChoice, DeviceStatus } from '@shared/devices'
import type { LibraryModel, ModelInfo } from '@shared/models'
import type { Work } from '@shared/progress'
import type { InspectedPrompt, PromptReview, PromptSet, TaskOrigin } from '@shared/prompts'
import type { RequestOf, RunKind } from '@shared/requests'
import type { ResultOf } from '@shared/results'
import type { Rows } from '../prompts/tokenize'
import type { circuitCalls } from './circuit'
import type { lensCalls } from './lens'
import type { transportCalls } from './transport'

type Call<Input, Output> = (input: Input, work: Work) => Promise<Output>

/** All that the engine does for the workbench. Calls may overlap: a lens goes ahead of a long run. */
export type EngineCalls = { [Kind in RunKind]: Call<RequestOf<Kind>, ResultOf<Kind>> } & ReturnType<
  typeof transportCalls
> &
  ReturnType<typeof circuitCalls> &
  ReturnType<typeof lensCalls> & {
    /** Download the model if need be, and check it, without reading its weights. */
    describeModel: Call<{ model: string }, ModelInfo>
    /** Read the weights and check the device ahead of the first run. */
    loadModel: Call<{ model: string; device: DeviceChoice }, void>
    listModels: Call<{ folders: string[] }, LibraryModel[]>
    listDevices: Call<void, DeviceStatus[]>
    generatePrompts: Call<{ model: string; origin: TaskOrigin }, PromptSet>
    inspectPrompts: Call<{ model: string; bos: boolean; prompts: Rows }, InspectedPrompt[]>
    reviewPrompts: Call<{ model: string; bos: boolean; prompts: Rows; paired: boolean }, PromptReview>
  }
