import { formatMoney } from "@web/core/money";

/** The text of the badge that shows a customer's credit. */
export function creditBadge(partner) {
    return `${formatMoney(partner.credit_left, "€")} left`;
}
