-- Usage: nvim --clean --headless -l neovim.lua SERVER ENCODING
-- Writes a file with emoji and CRLF into the current folder, and types into it. A failed check exits with 1.

---@type string, string
local server, encoding = arg[1], arg[2]

---Each run of bytes with one highlight, as `text:type`, in a string for each line.
---@return string[]
local function highlights()
  local lines = {}
  for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local shown, column = {}, 0
    while column < #line do
      -- Neovim also gives a token that ends at this column.
      local token = vim.iter(vim.lsp.semantic_tokens.get_at_pos(0, row - 1, column) or {}):find(function(each)
        return each.end_col > column
      end)
      if token then
        table.insert(shown, line:sub(token.start_col + 1, token.end_col) .. ':' .. token.type)
        column = token.end_col
      else
        column = column + 1
      end
    end
    lines[row] = table.concat(shown, ' ')
  end
  return lines
end

---Each diagnostic as `line:text under it:message`.
---@return string[]
local function diagnostics()
  return vim.tbl_map(function(each)
    local text = vim.api.nvim_buf_get_text(0, each.lnum, each.col, each.end_lnum, each.end_col, {})
    return ('%d:%s:%s'):format(each.lnum + 1, table.concat(text, '|'), each.message)
  end, vim.diagnostic.get(0))
end

---Waits until the editor shows these highlights and diagnostics.
---@param lines string[]
---@param errors string[]
local function expect(lines, errors)
  local shown
  local is_shown = vim.wait(20000, function()
    shown = { select(2, pcall(highlights)), select(2, pcall(diagnostics)) }
    return vim.deep_equal(shown, { lines, errors })
  end, 10)
  assert(is_shown, ('wanted %s, but the editor shows %s'):format(vim.inspect({ lines, errors }), vim.inspect(shown)))
end

---@param keys string
local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'ntx', false)
end

vim.fn.writefile({ 'let s = "🦀é"; // 😀\r', 'f(1.5)\r', "'a x\r" }, 'sample.rs')
vim.cmd('filetype indent plugin off | set noswapfile noautoindent noshowmode | edit sample.rs')
assert(vim.bo.fileformat == 'dos')

---@type table<string, boolean>
local requested = {}
vim.api.nvim_create_autocmd('LspRequest', {
  callback = function(event)
    requested[event.data.request.method] = true
  end,
})
local capabilities = vim.lsp.protocol.make_client_capabilities()
capabilities.general.positionEncodings = { encoding }
local id = assert(vim.lsp.start({ name = 'lexlane', cmd = { server }, capabilities = capabilities }))
local client = assert(vim.lsp.get_client_by_id(id))

local head = 'let:keyword s:variable =:operator "🦀é":string '
local first, third = head .. ';:operator // 😀:comment', "'a:typeParameter x:variable"
local second = 'f:variable (:operator 1.5:number ):operator'
expect({ first, second, third }, {})
assert(client.offset_encoding == encoding)

-- After the emoji, where the encodings count differently.
type_keys('gg0f;i + 🙂 7<Esc>')
first = head .. '+:operator 7:number ;:operator // 😀:comment'
local stray = "1:🙂:unexpected character '🙂'"
expect({ first, second, third }, { stray })

-- A comment that is opened takes all that follows, until it is closed on a new line.
type_keys('2G0f(a/* 🦀<CR><Esc>')
expect({ first, 'f:variable (:operator', '', '' }, { stray, '2:/*:the input ends inside `Comment`, which begins here' })
type_keys('G0i*/ <Esc>')
expect({ first, 'f:variable (:operator /* 🦀:comment', '1.5):comment', '*/:comment ' .. third }, { stray })

-- Lines go, and come back.
type_keys('ggdj')
expect({ '1.5:number ):operator', '*:operator /:operator ' .. third }, {})
type_keys('u')
expect({ first, 'f:variable (:operator /* 🦀:comment', '1.5):comment', '*/:comment ' .. third }, { stray })

for _, kind in ipairs({ 'full', 'full/delta', 'range' }) do
  assert(requested['textDocument/semanticTokens/' .. kind], 'the editor never asked for ' .. kind)
end
client:stop()
assert(vim.wait(20000, function()
  return vim.lsp.get_client_by_id(id) == nil
end))
