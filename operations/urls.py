from operations.views import export

routes = [("me/export", export.ExportView)]
