with container_nodes as (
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
    from {{ ref('int_code_containers') }}
    group by node_id, repo, type, full_name, path
)

select * exclude (file_id) from {{ ref('int_symbol_nodes') }}
union all by name
select * from container_nodes
