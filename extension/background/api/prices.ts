export { PRICES_FORMAT, PRICES_KEY, type StoredPrices } from '../accounts/price-format.ts'
