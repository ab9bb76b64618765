{{-- remark --}}
@if ($a)
  # text
@endif
