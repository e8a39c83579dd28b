with uses as (
    select * from {{ ref('int_message_uses') }}
    where role in ('receiver', 'signal')
),

ends as (
    select *, unnest(signals) as signal from uses
)

select
    'EXPOSES' as type,
    rule,
    handler_id,
    'listener' as kind,
    concat_ws(' from ', coalesce(signal_names, {{ hole() }}), sender) as name
from uses
where handler_id is not null
union all by name
select 'TRIGGERS' as type, senders.rule, senders.use_id, receivers.handler_id
from ends as senders
inner join ends as receivers on senders.signal = receivers.signal
where
    senders.role = 'signal'
    and receivers.handler_id is not null
    and coalesce(senders.sender_id = receivers.sender_id, true)
