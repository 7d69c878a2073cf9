"""usage: highlighting.py SHARE

Writes Vim's and TextMate's syntax files for `.rules` under SHARE. The words come from the rule
compiler's own lists, so the two cannot drift from it or from each other.
"""

import plistlib
import re
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Token(NamedTuple):
    group: str  # Vim's
    scope: str  # TextMate's
    pattern: str  # of the kind that Python and TextMate share; `for_vim` translates it


def extract_words(path: str, region: str, word: str = r'"(\w+)"') -> str:
    """Alternatives for each `word` in each `region` of a source file."""
    regions = re.findall(region, (ROOT / path).read_text(), re.MULTILINE)
    found = sorted({each for text in regions for each in re.findall(word, text)})
    if not found:
        sys.exit(f"error: {path} no longer has words that match {region}")
    return "|".join(found)


def extract_macro_words(macro: str, word: str = r'X\([\s\\]*\w+,[\s\\]*"(\w+)"') -> str:
    """The names in a list of engine/tables.h."""
    return extract_words("engine/tables.h", rf"^#define {macro}\b(?:.*\\\n)*.*", word)


def match_whole_word(*alternatives: str) -> str:
    return rf"\b({'|'.join(alternatives)})\b"


KINDS = extract_macro_words("RULE_KINDS")
DECLARATIONS = extract_words("gen/syntax/tokens.c", r'\{"\w+", TK_\w+, \w+\}')
CONTROL = extract_words("gen/syntax/lexer.re", r'^ *"[a-z]+"[ |"a-z]*\{ kind = TK_')
ACTIONS = extract_words("gen/sema/table.c", r'\[TYPE_ACTION_\w+\] = "\w+"')
PREDICATES = extract_macro_words(r"\w+_PREDICATES", r'"(\w+)"')

# Where several start at one place, the first wins.
TOKENS = [
    Token("Comment", "comment.line.semicolon", ";.*"),
    Token("String", "string.quoted.double", '"[^"]*"'),
    Token("Identifier", "variable.other", r"%\w+"),
    Token("Function", "support.function.intrinsic", r"@\w+(\.\w+)*"),
    Token("Special", "variable.other.member", r"\.[A-Za-z_]\w*"),
    Token("Number", "constant.numeric",
          match_whole_word(r"0x[0-9A-Fa-f]+|\d+(\.\d+)?([eE][-+]?\d+)?")),
    Token("Function", "support.function.builtin",
          match_whole_word(extract_macro_words("BUILTINS")) + r"(?=\()"),
    Token("Keyword", "keyword.other", match_whole_word(DECLARATIONS, KINDS, ACTIONS,
                                                       "keep|reject")),
    Token("Conditional", "keyword.control", match_whole_word(CONTROL)),
    Token("Type", "storage.type",
          match_whole_word(extract_macro_words("FLOAT_FORMATS"), r"ptr|i\d+|i[A-Z]\w*")),
    Token("Constant", "constant.language", match_whole_word("true|false|poison|undef")),
    Token("Statement", "keyword.operator.instruction",
          match_whole_word(extract_macro_words("INSTRUCTIONS"))),
    Token("Special", "storage.modifier",
          match_whole_word(extract_macro_words("FLAGS"), "flags", PREDICATES)),
    Token("Constant", "variable.language", match_whole_word(extract_macro_words("CONTEXT_NAMES"))),
    Token("Operator", "keyword.operator", "=>|->"),
]

# udev, Snort and polkit have `.rules` files too, so a file must have a line that only Lathe's do.
SIGNATURE = rf'^(import "|(target|pass) [-A-Za-z0-9_]+ *\{{|(def|helper) \w+\(|({KINDS})[ |])'


def convert_to_vim(pattern: str) -> str:
    pattern = re.sub(r"(?<!\?)[%@<=>]", r"\\\g<0>", pattern).replace(r"(?=\()", r"\(@=")
    return r"\v" + pattern.replace(r"\b(", "<(").replace(r")\b", ")>")


def create_vim_files() -> dict[str, str]:
    syntax = ['if exists("b:current_syntax")', "  finish", "endif", "syntax case match"]
    syntax.append("syntax iskeyword @,48-57,_")
    for token in reversed(TOKENS):  # in Vim the last one wins
        syntax.append(f"syntax match lathe{token.group} /{convert_to_vim(token.pattern)}/")
    for group in sorted({token.group for token in TOKENS}):
        syntax.append(f"highlight default link lathe{group} {group}")
    syntax.append('let b:current_syntax = "lathe"')
    detect = f"if search('{convert_to_vim(SIGNATURE)}', 'cnw') | setlocal filetype=lathe | endif"
    return {
        "syntax": "\n".join(syntax),
        "ftdetect": f"autocmd BufRead,BufWritePost *.rules {detect}",
        "ftplugin": "setlocal comments=:; commentstring=;\\ %s\n"
        'let b:undo_ftplugin = "setlocal comments< commentstring<"',
    }


def create_textmate_files() -> dict[str, dict[str, object]]:
    return {
        "info.plist": {"name": "Lathe", "uuid": "6B0D5C1E-52A7-4E0B-9C43-7D1F8A2E6B90"},
        "Syntaxes/lathe.tmLanguage": {
            "name": "Lathe",
            "uuid": "C4F1A9D3-0E68-4B72-A5D1-39B7E2C80F54",
            "scopeName": "source.lathe",
            "fileTypes": ["rules"],
            "patterns": [{"name": f"{t.scope}.lathe", "match": t.pattern} for t in TOKENS],
        },
    }


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def main() -> None:
    share = Path(sys.argv[1])
    for directory, text in create_vim_files().items():
        write(share / "vim/vimfiles" / directory / "lathe.vim", f"{text}\n".encode())
    for name, content in create_textmate_files().items():
        write(share / "lathe/Lathe.tmbundle" / name, plistlib.dumps(content))


if __name__ == "__main__":
    main()
