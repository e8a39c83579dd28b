{# Which old file or symbol became which new one. History and the review share these rules. #}

{% macro paired_by_name(items, within) -%}
    {#- Each round pairs an old item with a new one where they alone share these columns. -#}
    {%- set rounds = [
        'file_pair, stem, hash',
        'file_pair, inner_name',
        'file_pair, stem',
        'bare_name, kind, hash',
        'file_name, inner_name, kind',
        "inner_name, kind, coalesce(signature, path || ':' || is_old)",
    ] -%}
    with round_0 as (
        select
            *,
            if(type = 'File', path, {{ base_name('path') }}) as file_name,
            if(type = 'File', '', name) as inner_name,
            if(type = 'File', '', short_name) as bare_name,
            -- A name changes with an overload's parameters, and with its place among namesakes.
            regexp_replace(inner_name, '\([^.]*\)|\(.*\)|#\d+', '', 'g') as stem,
            null::ubigint as pair_key
        from {{ items }}
    )
    {%- for columns in rounds -%}
        , round_{{ loop.index }} as (
            select
                * replace (
                    coalesce(pair_key, if(
                        count(*) over alike = 2 and count(*) filter (is_old) over alike = 1,
                        min(state_key) over alike,
                        null
                    )) as pair_key
                )
            from round_{{ loop.index0 }}
            window alike as (partition by {{ within }}, type, pair_key, {{ columns }})
        )
    {%- endfor %}
    select * from round_{{ rounds | length }}
{%- endmacro %}


{% macro paired_by_text(items, within) -%}
    with candidates as (
        select
            {{ within }},
            older.state_key as old_key,
            newer.state_key as new_key,
            -- One name may hold the other, so the longer goes first.
            if(len(older.short_name) > len(newer.short_name), older.short_name, newer.short_name)
                as longer,
            if(longer = older.short_name, newer.short_name, older.short_name) as shorter
        from {{ items }} as older
        inner join {{ items }} as newer using ({{ within }}, file_pair, kind, line_count)
        where
            older.is_old
            and not newer.is_old
            and older.short_name != newer.short_name
            and replace(replace(older.content, longer, ''), shorter, '')
            = replace(replace(newer.content, longer, ''), shorter, '')
    )

    select
        {{ within }},
        unnest([old_key, new_key]) as state_key,
        old_key as rename_key
    from candidates
    qualify
        count(*) over (partition by {{ within }}, old_key) = 1
        and count(*) over (partition by {{ within }}, new_key) = 1
{%- endmacro %}
