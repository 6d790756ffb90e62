// The readers' causes and notes in Chinese. Each `{}` of a template is `{1}`, `{2}` and so on in its translation.

/** @type {Record<string, string>} */
export const chineseCauses = {
  // Places
  "line {}": "第 {1} 行",
  "line {}, column {}": "第 {1} 行第 {2} 列",
  "move {}": "第 {1} 手",
  "game {}": "第 {1} 局",
  "offset {}": "偏移 {1}",
  "binary pos": "二进制 pos",

  // Words
  black: "黑方",
  white: "白方",
  freestyle: "无禁手",
  standard: "标准",
  renju: "连珠",
  file: "文件",
  "XML file": "XML 文件",

  // Cells, sizes and rules
  "{} is occupied": "{1} 已有棋子",
  "{} is off the {} board": "{1} 不在 {2} 的棋盘内",
  "{} is not a cell of the {} board": "{1} 不是 {2} 棋盘上的点",
  "`{}` is not a cell: write it as h8 or 7,7": "`{1}` 不是坐标，请写成 h8 或 7,7",
  "`{}` is not a board size: write it as 15 or 20x15": "`{1}` 不是棋盘大小，请写成 15 或 20x15",
  "`{}` is not a rule: use {} or 0, 1, 4, 9, 8": "`{1}` 不是规则，请用 {2} 或 0、1、4、9、8",
  "a {} board is not supported: each side must be from {} to {}": "不支持 {1} 的棋盘，边长须在 {2} 到 {3} 之间",
  "the rule {} is unknown": "未知规则 {1}",
  "a pass is not a cell": "停一手不是坐标",

  // What was assumed
  "no rule is stored: {} assumed": "未记录规则，按{1}规则读取",
  "no size is stored: {} assumed": "未记录棋盘大小，按 {1} 读取",
  "no encoding is stored: {} assumed": "未记录编码，按 {1} 读取",
  "read as {}, stored as {}": "棋谱记录的规则是{2}，现按{1}读取",
  "the stored size, {}, is used in place of {}": "采用棋谱记录的大小 {1}，而非 {2}",
  "the numbers are read as offsets from the centre": "数字按相对天元的偏移读取",
  "the text down to line {}, {}, is taken for a title": "第 {1} 行及以上的文字（{2}）视为标题",
  "further notes are not shown": "其余提示从略",

  // Any file
  "holds no game": "其中没有对局",
  "not a game record: it is binary, and neither a RenLib library nor a pos file":
    "这不是棋谱：它是二进制文件，但既非 RenLib 库也非 pos 文件",
  "larger than {} MiB, the limit for one {}": "超过单个{2} {1} MiB 的上限",
  "larger than {} MiB, and not a database of games": "超过 {1} MiB，且不是对局数据库",
  "longer than {} KiB, the limit for a line": "超过单行 {1} KiB 的上限",
  "a text is longer than {} MiB, the limit": "有一段文字超过 {1} MiB 的上限",
  "more than {}, the limit for one file": "超过单个文件的上限（{1}）",
  "more than {}, the limit for one file that is opened whole: pick games with fivefold convert":
    "超过整体打开的上限（{1}），请用 fivefold convert 挑选对局",
  "more than {}, the limit": "超过上限（{1}）",
  "more moves than the largest board has cells": "手数超过了最大棋盘的点数",
  "{} follows the end of the game": "对局结束后还有 {1}",
  "{} of {} games are left out; the first: {}": "{2} 局中有 {1} 局未读入，第一处：{3}",
  "that move and all that follow it are left out": "该手及其后的着法未读入",
  "that move and all that follow it are left out, as are {} more such branches":
    "该手及其后的着法未读入，另有 {1} 个同类分支也未读入",

  // Lists of moves, links and psq
  "{} is not a move: write moves as h8 i9, or as 7,7 8,6": "{1} 不是着法，请写成 h8 i9 或 7,7 8,6",
  "{} is not a move: expected a row and a column": "{1} 不是着法，应为行号和列号",
  "{} is not a move: expected x,y or x,y,milliseconds": "{1} 不是着法，应为 x,y 或 x,y,毫秒数",
  "{} is not a move such as B(J,10)": "{1} 不是 B(J,10) 形式的着法",
  "{} is not a cell, a colour or `--`": "{1} 不是坐标、颜色或“--”",
  "a dash stands among the moves": "着法中间夹有横线",
  "{} is not a link": "{1} 不是链接",
  "the link is damaged or cut short": "链接已损坏或不完整",
  "this link carries no game: Gomocalc's and PlayOK's are read": "此链接不含棋谱，目前支持 Gomocalc 和 PlayOK 的链接",
  "this link holds only the game's number: open {} and give its text":
    "此链接只有对局编号，请打开 {1} 并粘贴其中的文字",
  "no result follows the moves: the game may be cut short": "着法之后没有结果，对局可能不完整",
  "the closing lines are missing: it may be cut short": "缺少结尾几行，文件可能不完整",
  "read as psq with no header, whose cells count from 1": "按没有文件头的 psq 读取，坐标从 1 起算",
  "{} lost by playing move {} on {}, an occupied cell; the game is read up to that move":
    "{1}第 {2} 手下在已有棋子的 {3} 而判负，棋谱读到该手为止",
  "the sav file announces {} moves and holds {}": "sav 文件声明有 {1} 手，实际有 {2} 手",
  "the sizes {} and {} differ, but a sav file's board is square": "sav 的棋盘应为正方形，但边长为 {1} 和 {2}",
  "binary pos is read as Yixin-Board shows it; RenLib shows its mirror image":
    "二进制 pos 按弈心的方向读取，RenLib 中显示为其镜像",

  // SGF and XML
  "a game must begin with `(;`": "对局须以“(;”开头",
  "a move stands outside the brackets of any game": "有着法位于对局的括号之外",
  "a node follows a variation with no `(`": "变化之后的节点缺少“(”",
  "a node holds two moves by one side": "同一节点中一方下了两手",
  "a property's name is over {} letters, the limit": "属性名超过 {1} 个字母的上限",
  "expected `;`, `(` or `)`, found {}": "此处应为“;”“(”或“)”，却是 {1}",
  "the file ends before the game's closing `{}`": "文件在对局结尾的 `{1}` 之前就结束了",
  "the property {} has no value in square brackets": "属性 {1} 缺少方括号中的值",
  "this value has no closing `]`: the file may be cut short": "此值缺少“]”，文件可能不完整",
  "variations nest more than {} deep, the limit": "变化嵌套超过 {1} 层的上限",
  "PL holds {}, not B or W": "PL 的值是 {1}，应为 B 或 W",
  "an attribute is malformed": "有属性格式错误",
  "the XML ends before its root does: it may be cut short": "XML 的根元素未结束，文件可能不完整",

  // RenLib
  "the file ends before its tree does": "文件在棋谱树结束之前就中断了",
  "more bytes follow the end of the tree": "棋谱树之后还有多余的数据",
  "the tree is not closed, as after RenLib's Save Position As; if it was not made so, it is cut short":
    "棋谱树未闭合：若不是用 RenLib 的 Save Position As 保存的，则文件不完整",

  // Saving
  "only SGF holds this": "只有 SGF 能保存",
  "played out of turn": "未按顺序落子",
  "stones are set up during the game": "对局中途有摆子",
  "{} black and {} white stones with {} to move can't be played in turn":
    "黑 {1} 子、白 {2} 子且轮到{3}的局面无法轮流下出",
  "move {} is a pass, which {} can't hold": "第 {1} 手是停一手，{2} 无法保存",
  "the board is {}, and RenLib holds only 15x15": "棋盘为 {1}，而 RenLib 只支持 15x15",
  "the board is {}, and sav holds only square ones": "棋盘为 {1}，而 sav 只支持正方形棋盘",
  "no code page has all of the text, so it is in UTF-8, which RenLib shows garbled":
    "没有一种代码页能容纳全部文字，已存为 UTF-8，RenLib 中会显示为乱码",
  "the characters that {} lacks are written as `?`": "{1} 中没有的字符已写为“?”",
  "the text is in the code page {}, and RenLib shows it rightly only where Windows uses that":
    "文字编码为 {1}，Windows 使用同一编码时 RenLib 才能正确显示",
  "{} labels and marks on stones are left out: RenLib shows them on empty cells only":
    "棋子上的 {1} 个标记未保存，RenLib 只在空点上显示标记",
  variations: "变化",
  "which variation is the main line": "主线信息",
  comments: "注释",
  "labels and marks": "标记",
  "the shapes of marks": "标记的形状",
  "the players": "对局者",
  "the result": "结果",
  "the rule": "规则",
  "the board's size": "棋盘大小",
  "move times": "每手用时",
  "other details": "其他信息",
  "the other games": "其他对局",

  // Puzzles
  "puzzle {}": "第 {1} 题",
  "the game is over": "对局已结束",
  "not a JSON object: the file must hold one puzzle a line": "不是 JSON 对象，文件须每行一题",
  "missing field `{}` at column {}": "缺少字段 `{1}`（第 {2} 列）",
  "`{}` must be {} or {}": "`{1}` 须为 {2} 或 {3}",
  "the game is over: {} has a five": "对局已结束，{1}已连五",

  // The book
  "the book is left out": "未包含局面库",
  "it is too large: save it as a .db": "局面库过大，请另存为 .db",
  "in a browser it holds at most {} positions": "在浏览器中最多保存 {1} 个局面",
  "{} positions are left out: a .db holds neither Caro nor oblong boards":
    "有 {1} 个局面未保存：.db 不支持 Caro 和长方形棋盘",
  "another program is writing to this book": "另一个程序正在写入此库",
  "not a whole Yixin database": "不是完整的弈心数据库",
  "the file ends too soon ({})": "文件提前结束（{1}）",
  "a key is not a position ({})": "有一个键不是局面（{1}）",
  "entry {} of {}": "第 {1} 条，共 {2} 条",

  // The board's own
  "another `fivefold play` is using this folder": "另一个 fivefold play 正在使用此文件夹",
  "its format is version {}, and this release reads {}": "其格式为第 {1} 版，本程序只能读取第 {2} 版",
  "the game has no moves to review": "没有可供复盘的着法",
};
