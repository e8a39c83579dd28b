with symbols as (
    select * from {{ ref('stg_symbols') }}
),

files as (
    select * from {{ ref('int_files_classified') }}
),

containers as (
    select * from {{ ref('int_code_containers') }}
),

modules as (
    select file_id, full_name from containers
    where type = 'Module'
),

symbol_nodes as (
    select
        symbols.node_id as id,
        symbols.repo,
        'Symbol' as type,
        symbols.name,
        symbols.path,
        symbols.short_name,
        -- Overloads, and the parts of a partial type, share a full name.
        concat_ws(
            '.',
            coalesce(symbols.namespace, modules.full_name),
            regexp_replace(symbols.name, '\((?:[^()]|\([^()]*\))*\)|#\d+', '', 'g')
        ) as full_name,
        symbols.kind,
        symbols.language,
        symbols.line_start,
        symbols.line_end,
        -- A merge patch leaves out the keys whose values are null.
        json_merge_patch('{}', json_object(
            'signature', nullif(symbols.signature, ''),
            'visibility', symbols.visibility,
            'modifiers', nullif(symbols.modifiers, []),
            'return_type', symbols.return_type,
            'attributes', nullif(symbols.attributes, []),
            'doc', symbols.doc,
            'hash', symbols.hash,
            'test', nullif(symbols.is_test or files.is_test, false)
        )) as attrs,
        symbols.blob_key,
        symbols.text_start,
        symbols.text_end,
        symbols.byte_start,
        symbols.byte_end
    from symbols
    inner join files on symbols.file_id = files.file_id
    left join modules on symbols.file_id = modules.file_id
),

container_nodes as (
    select
        node_id as id,
        repo,
        type,
        full_name as name,
        path,
        coalesce(nullif(regexp_extract(full_name, '[^./:]*$'), ''), full_name) as short_name,
        full_name,
        min(language) as language,
        json_merge_patch('{}', json_object('doc', arg_min(doc, file_id))) as attrs
    from containers
    group by node_id, repo, type, full_name, path
)

select * from symbol_nodes
union all by name
select * from container_nodes
