unit_tests:
  - name: a_package_is_no_root_but_the_folder_above_it_is
    model: int_python_roots
    given:
      - input: ref('stg_code_files')
        format: csv
        rows: |
          repo,directory,name,family,is_library
          r,lib/app,__init__.py,python,false
          r,lib/app/web,__init__.py,python,false
          r,scripts,run.py,python,false
      - input: ref('int_project_entries')
        rows: []
      - input: ref('int_given_roots')
        rows: []
    expect:
      rows:
        - {directory: ""}
        - {directory: lib}
        - {directory: scripts}

  - name: a_module_is_named_from_its_root_and_its_stub_is_left_out
    model: int_python_modules
    given:
      - input: ref('stg_code_files')
        format: csv
        rows: |
          file_id,repo,path,extension,family,is_library
          1,r,src/shop/__init__.py,py,python,false
          2,r,src/shop/cart.py,py,python,false
          3,r,src/shop/cart.pyi,pyi,python,false
      - input: ref('int_python_roots')
        rows:
          - {repo: r, directory: "", name: "", is_declared: false}
          - {repo: r, directory: src, name: "", is_declared: true}
    expect:
      rows:
        - {file_id: 1, full_name: shop}
        - {file_id: 2, full_name: shop.cart}
