import { ESLint } from 'eslint'
import { expect, it } from 'vitest'
import { inProject } from '../build/paths.ts'

const eslint = new ESLint({ cwd: inProject(), ruleFilter: ({ ruleId }) => ruleId === 'twofold/layers' })

it.each([
  ['extension/background/payments/plan/a.ts', "import '../outbox/entry.ts'", 0],
  ['extension/pages/popup/a.ts', "import type { A } from '../../background/api/views.ts'", 0],
  ['extension/background/payments/outbox/a.ts', "import type { A } from '../plan/plan.ts'", 1],
  ['extension/background/accounts/a.ts', "export * from '../index.ts'", 1],
  ['extension/core/chain/a.ts', "await import('../../background/vault/vault.ts')", 1],
  ['extension/pages/popup/a.ts', "import '../approval/words.ts'", 1],
  ['extension/pages/popup/a.ts', "import type { A } from '../../background/accounts/views.ts'", 1],
  ['extension/pages/ui/a.ts', "import '../../research/index.ts'", 1],
  ['extension/core/chain/a.ts', "import './unlisted/a.ts'", 1],
  ['extension/core/chain/a.ts', "import '../../../contracts/dist/abi.ts'", 1],
  ['extension/core/protocol/v1-a.ts', "import '../../../contracts/dist/abi.ts'", 0],
  ['contracts/tools/a.ts', "import '../../extension/core/index.ts'", 1],
])('in %s, `%s` gives %i errors', async (file, code, errors) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: inProject(file) })
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(Array(errors).fill('twofold/layers'))
})
