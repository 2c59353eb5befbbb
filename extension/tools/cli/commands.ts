import project from '../../../package.json' with { type: 'json' }
import { explain } from '../../core/chain/node-errors.ts'
import { InputError } from '../../core/input/errors.ts'

const HELP = `Usage: twofold <command> [options]

  start                      Run a local chain with the contracts, and a browser with the wallet
    --chain <name>           anvil (the default), or amsterdam: geth with Amsterdam's rules,
                             which is built once and needs Go
    --port <number>          The chain's port on 127.0.0.1 (8545)
    --data <folder>          Where the chain and the browser profile are kept (.twofold)
    --no-browser             Run the chain only

  verify <hash> --rpc <url>  Check the signatures of a payment
    --public-key <key>       Also require this signer: hexadecimal, or the path of a key file
    --json                   Print the whole result as JSON
                             Exit code: 0 valid, 1 invalid, 2 unknown, 3 not a Twofold payment

  pay <to> <amount>          Pay from an account of a recovery phrase, and wait until it is mined.
                             Asks for the phrase, unless TWOFOLD_PHRASE holds it
    --id <text>              Pay at most once under this id, however often it is run
    --token <address>        Pay in this token
    --message <text>         A public message, with a payment of the coin
    --from <address>         Which account, if the phrase has several
    --max-fee <amount>       The most that the fee may be expected to cost
    --store <folder>         Where the outbox is kept (~/.twofold-outbox)
    --yes, --json            Do not ask before paying. Print the result as JSON
                             Exit code: 0 paid, 1 not paid, 2 not known: run it again

  check <hash>               Check that a transaction holds the payment that you expect
    --chain <id> --to <address> --amount <least> --confirmations <number or finalized>
    --token <address>        Expect this token, not the coin
    --message <text>         Require this message
    --from <address>         Require this payer
    --protection <least>     enforced (the default), anchored or classical
    --from-block <number>    Refuse an older payment
    --seen <number:hash>     The block of an earlier answer, by which a reorg is told
    --json                   Print the whole result as JSON
                             Exit code: 0 paid, 1 refused, 2 unknown, 3 pending, 4 reorged

  deploy --rpc <url>         Put the shared contracts on a network. Asks for the private key
                             that pays, unless TWOFOLD_PRIVATE_KEY holds it
    --algorithm <name>       Of the verifiers, only this algorithm's, such as ML-DSA-65.
                             It may be given several times
    --contract-version <n>   Only this version's contracts. It may be given several times
    --yes                    Do not ask before paying
    --json                   Print the addresses as JSON

All but start need --rpc <url>, or TWOFOLD_RPC.
Any command exits with 64 on wrong input, and 70 on another failure.`

// From sysexits.h, and apart from the verdicts' codes, so that a script never takes a failure for a verdict.
const EXIT_USAGE = 64
const EXIT_FAILURE = 70

// Loaded on demand, so that the help does not wait for viem.
const COMMANDS = new Map<string, (args: string[]) => Promise<number>>([
  ['start', async (args) => (await import('./start.ts')).start(args)],
  ['verify', async (args) => (await import('./verify.ts')).verify(args)],
  ['pay', async (args) => (await import('./pay.ts')).pay(args)],
  ['check', async (args) => (await import('./check.ts')).check(args)],
  ['deploy', async (args) => (await import('./deploy.ts')).deploy(args)],
])

const JUDGING = ['verify', 'check', 'pay']

/** Runs one command line and returns its exit code. */
export async function run(args: string[]): Promise<number> {
  const [name = '', ...rest] = args
  const command = COMMANDS.get(name)
  if (name === 'help' || args.includes('--help') || args.includes('-h')) {
    console.log(HELP)
    // A script may pass a stranger's text as a hash or a message, and would read 0 as valid or paid.
    if (JUDGING.includes(name) && (rest.length > 1 || process.env.TWOFOLD_RPC)) return EXIT_USAGE
  } else if (name === '--version' || name === '-v') console.log(project.version)
  else if (command) return command(rest).catch(report)
  else {
    console.error(HELP)
    return EXIT_USAGE
  }
  return 0
}

function report(error: NodeJS.ErrnoException): number {
  if (error.code?.startsWith?.('ERR_PARSE_ARGS')) {
    // Node's message would repeat a stray argument, which may be a private key.
    const stray = error.code === 'ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL'
    console.error(
      `${stray ? 'This command takes options only' : error.message.split(/\.\s/)[0]}. See "twofold --help".`,
    )
    return EXIT_USAGE
  }
  // viem's own messages quote URLs and arguments.
  console.error('shortMessage' in error ? explain(error) : error.message)
  return error instanceof InputError ? EXIT_USAGE : EXIT_FAILURE
}
