" Writes the file type, then each highlighted stretch of the buffer as "Group text".
let found = [&filetype]
for row in range(1, line('$'))
  let last = ''
  for column in range(1, col([row, '$']) - 1)
    let group = substitute(synIDattr(synID(row, column, 1), 'name'), '^lathe', '', '')
    if group != '' && group != last
      call add(found, group . ' ')
    endif
    let found[-1] .= group == '' ? '' : getline(row)[column - 1]
    let last = group
  endfor
endfor
call writefile(found, 'groups')
quit!
