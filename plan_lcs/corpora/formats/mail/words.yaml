# What mail programs write around another email, in their users' languages. Case does not count.

headers:
  from: [From, Von, De, Da, Van, Från, Fra, Frá, Od, Lähettäjä, Saatja, Feladó, De la, Expéditeur, Expeditor, Expeditorul,
    Remitente, Mittente,
    Nadawca, Kimden, Gönderen, Šalje, От, От кого, Отправитель, Від, Від кого, Από, Dari, Từ, จาก, من, מאת,
    发件人, 寄件者, 寄件人, 差出人, 送信元, 보낸 사람, 보낸사람]
  to: [To, An, À, A, Pour, Para, Aan, Till, Til, Do, Komu, Vastaanottaja, Saaja, Címzett, Către, Destinataire, Adresat,
    Destinatar, Destinatarul,
    Kime, Alıcı, Prima, Кому, Προς, Kepada, Đến, Tới, ถึง, إلى, אל, 收件人, 收件者, 宛先, 送信先, 받는 사람, 받는사람]
  cc: [Cc, Bcc, Cco, Cci, Ccn, Kopie, Blindkopie, Kopia, Kópia, Kopi, Kopio, Kopija, Copie, Copie à, Copia, DW,
    Másolat, Bilgi, Копия, Копія, Κοιν., 抄送, 副本, 참조]
  date: [Date, Sent, Datum, Gesendet, Envoyé, Envoyé le, Fecha, Enviado, Enviado el, Enviada, Enviada em, Enviados,
    Data, Dată, Inviato, Verzonden, Skickat, Sendt, Dato, Lähetetty, Päivämäärä, Päiväys, Wysłano, Wysłane, Odesláno,
    Odoslané, Dátum, Elküldve, Trimis, Tarih, Gönderildi, Gönderilen, Poslano, Дата, Отправлено, Надіслано,
    Відправлено, Ημερομηνία, Στάλθηκε, Tanggal, Dikirim, Ngày, Đã gửi, วันที่, ส่ง, التاريخ, تم الإرسال, תאריך, נשלח,
    日期, 时间, 发送时间, 寄件日期, 日付, 日時, 送信日時, 날짜, 보낸 날짜]
  subject: [Subject, Subj, Betreff, Objet, Sujet, Asunto, Assunto, Oggetto, Onderwerp, Ämne, Emne, Aihe, Teema, Temat,
    Předmět, Predmet, Naslov, Tárgy, Subiect, Subiectul, Konu, Тема, Θέμα, Subjek, Perihal, Chủ đề, เรื่อง, الموضوع,
    נושא, 主题, 主旨, 件名, 제목]
  reply_to: [Reply-To, Reply To, Antwort an, Répondre à, Responder a, Responder para, Rispondi a, Antwoord aan,
    Svara till, Svar til, Odpowiedź do, Ответ, 返信先]
  other: [Importance, Priority, Sensitivity, Attachments, Organization, Organisation, Wichtigkeit, Priorität,
    Importancia, Importância, Priorità, Urgentie]

# Beginnings of words. One of each kind makes a line such as "Begin forwarded message:".
forwarded: [forward, weitergeleitet, transféré, réexpédié, reenviad, encaminhad, reencaminhad, inoltrat, doorgestuurd,
  vidarebefordra, videresend, välitet, edelleenlähetet, przekaz, przesłan, přeposl, přeposíl, preposl, továbbít,
  redirecționat, redirecţionat, iletilen, proslijeđ, пересыла, переслан, пересила,
  переадрес, προωθ, diteruskan, chuyển tiếp,
  转发, 轉寄, 転送, 전달]
original: [original, origine, ursprünglich, oorspronkelijk, ursprunglig, oprindelig, opprinnelig, alkuperäi, oryginaln,
  původní, pôvodn, eredeti, orijinal, исходн, 原始, 元の, 원본]
message: [message, mail, e-mail, email, nachricht, mensaje, mensagem, messaggio, bericht, meddel, melding, besked,
  mejl, brev, viesti, wiadomoś, zpráv, správ, üzenet, levél, mesaj, ileti, poruk, сообщени, письм, повідомлен, лист,
  μήνυμα, μηνύμα, pesan, thư, 邮件, 郵件, メッセージ, 메시지]

# "On 4 May, Ann wrote:"
"on": ["On", Am, Le, El, Em, Il, Op, Den, Dne, Dňa, Dnia, W dniu]
wrote: [wrote, writes, schrieb, a écrit, escribió, escreveu, ha scritto, schreef, geschreven, skrev, kirjoitti,
  kirjutas, napisał, pisze, napsal, napísal, napisao, írta, a scris, yazdı, написал, пишет, пише, έγραψε, menulis,
  đã viết, เขียนว่า, كتب, כתב, 写道, 寫道, 書きました, のメール, 작성]

# Before a colon, at the start of a subject. "VS" forwards in Danish and replies in Finnish.
forward_prefixes: [Fw, Fwd, WG, TR, RV, Enc, I, VB, VL, Doorst, PD, İLT, ILT, Továbbítás, Пересл, ΠΡΘ, 转发, 轉寄, 転送, 전달]
reply_prefixes: [Re, AW, SV, Antw, Res, R, Rif, Odp, YNT, Vá, Отв, ΑΠ, 回复, 答复, 回覆, 返信, 회신]
other_prefixes: [VS]

# What someone writes over an email that they pass on, and would hardly write to its sender.
passing_on: [fyi, forwarding, forwarded, see below, email below, message below, below email, below message, got this,
  received this, this came, is this real, is it real, is this genuine, legit, scam, phish, suspicious, looks odd, spam]
