var a = r'\' + '${m['/*']}';
// remark
var b = '''
// text
''';
