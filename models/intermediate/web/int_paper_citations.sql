with papers as (
    select * from {{ ref('int_papers') }}
),

-- A paper may list its own earlier version, and two files may be copies of one paper.
matched as (
    select
        citing.repo,
        citing.document_id,
        cited.document_id as cited_id,
        case
            when list_contains(citing.cited_dois, cited.doi) then 'doi'
            when list_contains(citing.cited_arxiv_ids, cited.arxiv_id) then 'arxiv_id'
            when contains(citing.bibliography, cited.title_key) then 'title'
        end as matched_by
    from papers as citing
    inner join papers as cited
        on
            citing.blob_key != cited.blob_key
            and coalesce(citing.title_key != cited.title_key, true)
    where citing.bibliography is not null
)

select * from matched
where matched_by is not null
