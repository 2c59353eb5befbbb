import type { PaymentsContext } from '../payments/plan/context.ts'
import type { ApprovalWindow, Dapps } from './state.ts'

export interface DappsContext extends PaymentsContext {
  dapps: Dapps
  window?: ApprovalWindow
}
