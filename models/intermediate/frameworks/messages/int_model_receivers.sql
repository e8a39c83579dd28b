{{ config(materialized='table', meta={
    'only_with': ['signs_of_signals'],
    'reach': all_by(if_any_use('signals'), ['int_framework_terms', 'int_framework_values']),
}) }}

with receivers as (
    select
        *,
        unnest(signals) as signal,
        sender_id is null and sender in ('User', 'AUTH_USER_MODEL', 'get_user_model') as is_for_user
    from {{ ref('int_message_uses') }}
    where handler_id is not null
)

select distinct
    receivers.repo,
    receivers.file_id,
    receivers.handler_id,
    split_part(receivers.signal, '_', 2) as operation,
    coalesce(user_models.text, receivers.sender) as sender,
    receivers.sender_id,
    receivers.is_for_user
from receivers
left join {{ ref('int_framework_constants') }} as user_models
    on receivers.is_for_user and user_models.name = 'AUTH_USER_MODEL'
where receivers.signal in ('pre_save', 'post_save', 'pre_delete', 'post_delete')
