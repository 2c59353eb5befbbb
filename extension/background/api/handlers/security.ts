import { securityFacts } from '../../accounts/security.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function securityHandlers(wallet: Wallet): HandlersOf<'security'> {
  return { 'security.facts': ({ accountId }) => securityFacts(wallet, accountId) }
}
