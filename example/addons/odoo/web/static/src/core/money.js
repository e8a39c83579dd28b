/** An amount with two decimals, after its currency's symbol. */
export function formatMoney(amount, symbol) {
    return `${symbol}${amount.toFixed(2)}`;
}
