<?xml version="1.0" encoding="utf-8"?>
<database><games>
<game><id>7</id><creation_time>1583020800</creation_time><rule>Tarannikov</rule><black>ann</black><white>1977</white>
<winner>white</winner><board>h8 g7 i7 g9 j8 i8 h6 k9 f5 e10 </board></game>
</games></database>
