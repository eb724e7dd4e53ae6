import type { Bridge, CallInput, CallName, CallOutput } from '@shared/calls'
import { fromFailure } from '@shared/failure'

declare const lensbench: Bridge

type Arguments<Name extends CallName> = CallInput<Name> extends undefined ? [] : [input: CallInput<Name>]

export async function call<Name extends CallName>(name: Name, ...[input]: Arguments<Name>): Promise<CallOutput<Name>> {
  // Vue's reactive objects cannot cross the bridge, so a plain copy goes.
  const answer = await lensbench.call(name, input === undefined ? input : JSON.parse(JSON.stringify(input)))
  if ('failure' in answer) throw fromFailure(answer.failure)
  return answer.output as CallOutput<Name>
}

export const listen: Bridge['listen'] = (listener) => lensbench.listen(listener)
