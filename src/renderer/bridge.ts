import type { Answer, Bridge, CallInput, CallName, CallOutput } from '@shared/calls'
import { fromFailure } from '@shared/failure'

declare const lensbench: Bridge

type Arguments<Name extends CallName> = CallInput<Name> extends undefined ? [] : [input: CallInput<Name>]

function outputOf<Name extends CallName>(answer: Answer): CallOutput<Name> {
  if ('failure' in answer) throw fromFailure(answer.failure)
  return answer.output as CallOutput<Name>
}

export async function call<Name extends CallName>(name: Name, ...[input]: Arguments<Name>): Promise<CallOutput<Name>> {
  // Vue's reactive objects cannot cross the bridge, so a plain copy goes.
  return outputOf<Name>(await lensbench.call(name, input === undefined ? input : JSON.parse(JSON.stringify(input))))
}

export const offerDropped = async (file: File) => outputOf<'choosePromptFile'>(await lensbench.drop(file))

export const listen: Bridge['listen'] = (listener) => lensbench.listen(listener)
